// What C calls, as an Emscripten library. worker/core.js supplies the functions.
mergeInto(LibraryManager.library, {
  /** @param {number} name */
  page_read: function (name) {
    return Module["pageRead"](name);
  },

  /**
   * @param {number} name
   * @param {number} text
   */
  page_write: function (name, text) {
    Module["pageWrite"](name, text);
  },
});
