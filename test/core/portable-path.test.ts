import { posix, win32 } from "node:path";
import { expect, test } from "vitest";
import { pathFunctions } from "../../src/core/portable-path.js";

test.each([
  ["resolve", ["c:\\work", "api\\v1/kite.ts"], "C:/work/api/v1/kite.ts"],
  ["resolve", ["\\\\server\\share\\a", "..\\b"], "//server/share/b"],
  ["join", ["C:/work", "node_modules", "a"], "C:/work/node_modules/a"],
  ["normalize", ["C:/work/./a/../b"], "C:/work/b"],
  ["relative", ["C:/work/generated", "c:\\work\\api\\a.ts"], "../api/a.ts"],
  ["relative", ["C:/work", "D:/api"], "D:/api"],
  ["dirname", ["c:\\work\\a.ts"], "C:/work"],
  ["dirname", ["C:/"], "C:/"],
  ["nativePath", ["C:/work/out"], "C:\\work\\out"],
])("on Windows, %s of %j is %s", (name, paths, expected) => {
  expect(pathFunctions(win32)[name](...paths)).toBe(expected);
});

test("elsewhere a backslash and a colon are part of a name", () => {
  const { join, nativePath } = pathFunctions(posix);
  expect(nativePath(join("c:", "a\\b"))).toBe("c:/a\\b");
});
