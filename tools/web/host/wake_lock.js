// A gamepad does not keep a screen from locking, so the page does, but only during play.

/** @param {import("./link.js").Link} link */
export function keepAwake(link) {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;

  /** @param {boolean} isWanted */
  function follow(isWanted) {
    if (isWanted) {
      // A frame's site, or a low battery, may refuse it.
      lock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
    } else {
      lock?.then((sentinel) => sentinel?.release());
      lock = undefined;
    }
  }

  link.on("status", (status) => follow(status.isPlaying && !document.hidden));
  link.on("crash", () => follow(false));
  document.addEventListener("visibilitychange", () => follow(false));
}
