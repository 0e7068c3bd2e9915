// What C calls, as an Emscripten library. worker/core.js supplies the functions.
mergeInto(LibraryManager.library, {
  /** @param {number} name */
  page_get_item: function (name) {
    return Module["pageRead"](name);
  },

  /**
   * @param {number} name
   * @param {number} text
   */
  page_set_item: function (name, text) {
    Module["pageWrite"](name, text);
  },

  /** @type {CoreSettings["pageSend"]} */
  page_send: function (event, name, data, size) {
    Module["pageSend"](event, name, data, size);
  },
});
