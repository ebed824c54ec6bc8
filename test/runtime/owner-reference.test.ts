import { expect, test } from "vitest";
import { ownerReference } from "../../src/runtime/index.js";

const owner = { apiVersion: "example.com/v1", kind: "Kite", metadata: { name: "a", namespace: "b", uid: "c" } };

test("it names the controller, unless told otherwise", () => {
  const identity = { apiVersion: "example.com/v1", kind: "Kite", name: "a", uid: "c" };
  const flags = { controller: false, blockOwnerDeletion: false };
  expect(ownerReference(owner)).toEqual({ ...identity, controller: true, blockOwnerDeletion: true });
  expect(ownerReference(owner, flags)).toEqual({ ...identity, ...flags });
});

test("an owner that the server could not find is refused", () => {
  expect(() => ownerReference({ ...owner, metadata: { name: "a" } })).toThrow("metadata.uid");
  expect(() => ownerReference({ ...owner, kind: undefined })).toThrow("an apiVersion and a kind");
});
