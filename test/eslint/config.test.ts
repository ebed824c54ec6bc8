import { ESLint } from "eslint";
import jsdoc from "eslint-plugin-jsdoc";
import tseslint from "typescript-eslint";
import { describe, expect, test } from "vitest";
import { EVERY_MARKER_NAME, MARKERS } from "../../src/compiler/markers/table.js";
import crdgen from "../../src/eslint/index.js";

const SOURCE = `/**
 * A kite.
 * @version v1beta1
 * @printColumn { name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status' }
 */
export interface Kite {
  /** @enum red, green */
  colour: string;
  /**
   * It is one of:
   * * small
   * @type integer
   * @rule { rule: "self > 0", message: too small }
   */
  size: number;
  /** @default * */
  host: string;
  /** @default @daily */
  schedule: string;
  /** @items.values.enum a, b */
  tails: Record<string, string>[];
  /**
   * @readonly
   * +kubebuilder:validation:MaxLength=3
   */
  code: string;
}
`;

async function lint(text, configs, fix = false) {
  const overrideConfig = [{ files: ["**/*.ts"], languageOptions: { parser: tseslint.parser } }, ...configs];
  const [result] = await new ESLint({ overrideConfigFile: true, overrideConfig, fix }).lintText(text, {
    filePath: "a.ts",
  });
  return result;
}

test("by itself, the plugin deletes @enum and @type", async () => {
  const { output } = await lint(SOURCE, [jsdoc.configs["flat/recommended-typescript"]], true);
  expect(output).not.toMatch(/@enum|@type /);
});

describe.each(Object.keys(jsdoc.configs).filter((name) => /^flat\/recommended(?!-mixed)/.test(name)))(
  "after %s",
  (name) => {
    const configs = [jsdoc.configs[name], crdgen];

    test("nothing is reported or fixed", async () => {
      expect(await lint(SOURCE, configs, true)).toMatchObject({ messages: [] });
      expect((await lint(SOURCE, configs, true)).output).toBeUndefined();
    });

    test("each tag of the table is valid, and a misspelt one is not", async () => {
      const tags = [...EVERY_MARKER_NAME.filter((tag) => !MARKERS[tag].noTag), "maxLenght"];
      const text = `export interface A {\n${tags.map((tag) => `  /** @${tag} value */\n  ${tag}: string;\n`).join("")}}\n`;
      expect((await lint(text, configs)).messages.map(({ message }) => message)).toEqual([
        'Invalid JSDoc tag name "maxLenght".',
      ]);
    });
  },
);
