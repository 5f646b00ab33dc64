import js from "@eslint/js";
import typescript from "typescript-eslint";

const source = { files: ["src/**/*.ts"], rules: { "@typescript-eslint/explicit-module-boundary-types": "error" } };
const scripts = { files: ["**/*.js"], languageOptions: { globals: { URL: "readonly" } } };

export default [js.configs.recommended, ...typescript.configs.recommended, source, scripts];
