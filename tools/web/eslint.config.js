const { configs } = require("@eslint/js");

module.exports = [
  configs.recommended,
  // The type checker finds unknown names in the page, and running them does in the tests.
  { rules: { "no-undef": "off", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
];
