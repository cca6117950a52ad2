// Holds the style sheets to the browsers in .browserslistrc. Each plugin catches what the other
// overlooks: the first knows properties and values, the second knows syntax such as nesting.

// A browser that lacks one of these ignores it, and the page still works.
const EXTRAS = {
  mdn: [
    "properties.-webkit-tap-highlight-color",
    "properties.overscroll-behavior",
    "properties.scrollbar-color",
    "properties.scrollbar-width",
    "properties.text-size-adjust",
  ],
  caniuse: [
    "css-overscroll-behavior",
    "css-scrollbar",
    "css-touch-action",
    "extended-system-fonts",
  ],
};

// Only the first plugin understands @supports, so these are left to it.
const ALLOWED_IF_GUARDED = ["css-container-queries", "viewport-unit-variants"];

export default {
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/browser-compat": [
      true,
      { allow: { features: EXTRAS.mdn, partialImplementation: true } },
    ],
    "plugin/no-unsupported-browser-features": [
      true,
      { ignore: [...EXTRAS.caniuse, ...ALLOWED_IF_GUARDED], ignorePartialSupport: true },
    ],
    "function-disallowed-list": ["light-dark"], // neither plugin knows it
  },
};
