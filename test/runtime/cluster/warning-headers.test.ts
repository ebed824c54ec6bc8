import { expect, test } from "vitest";
import { ask, connectWith } from "../../support/connection.js";
import { stubServer } from "../../support/kubeconfig.js";

test.each([
  [200, ['299 - "one, \\"two\\""', '299 - "three"'], ['one, "two"', "three"]],
  [200, ['299 - "one" "Sat, 25 Aug 2012 23:34:45 GMT", 110 cache "stale", 299 api "two"'], ["one", "two"]],
  [200, ['299 - "größe"'], ["größe"]],
  [200, ["careful", '299 - "unended', '299 - ""', '299 - "a\u009b2Jb"'], []],
  [422, ['299 - "one"'], ["one"]],
])("an answer %i with the Warning headers %j gives %j", async (status, headers, expected) => {
  const warning = headers.map((header) => Buffer.from(header).toString("latin1"));
  const { url } = await stubServer((response) => response.writeHead(status, { warning }).end(Buffer.from("{}")));
  const warnings = [];
  const cluster = connectWith({ server: url }, {}, { onWarning: (message) => warnings.push(message) });
  expect(
    await ask(cluster).then(
      () => 200,
      (error) => error.status,
    ),
  ).toBe(status);
  expect(warnings).toEqual(expected);
});
