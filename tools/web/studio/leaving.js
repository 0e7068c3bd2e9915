// The Lua editors are in the worker, for which a page that is closing cannot wait. So the page asks
// first, from a key or a click there until the worker has handed over whatever came of it.

/** @param {import("./stage.js").Stage} stage */
export function guardLeaving(stage) {
  const { host } = stage;
  let unanswered = 0;

  /** The stage's own listeners have already sent the event. */
  async function followEvent() {
    if (!host.status) return;
    unanswered++;
    await stage.unlessStopped(host.ask("untilSaved"));
    unanswered--;
  }

  for (const type of ["keydown", "keyup", "input", "paste"])
    stage.keys.addEventListener(type, followEvent);
  for (const type of ["pointerdown", "pointerup", "wheel"])
    stage.box.addEventListener(type, followEvent, { passive: true });
  stage.box.addEventListener("pointermove", (event) => event.buttons && followEvent());

  // A hidden page's worker gets no more frames.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && host.status) host.tell("hearOut");
  });
  addEventListener("beforeunload", (event) => {
    if (unanswered === 0 || stage.hasCrashed) return;
    host.tell("hearOut");
    event.preventDefault();
  });
}
