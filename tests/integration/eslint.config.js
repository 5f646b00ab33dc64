import js from "@eslint/js";

// scripts/lint also runs this from the project's root, over the scripts of the HTML pages.
const pages = {
    files: ["src/search/web/*.js"],
    languageOptions: { globals: { document: "readonly", window: "readonly", navigator: "readonly" } },
};

export default [js.configs.recommended, pages];
