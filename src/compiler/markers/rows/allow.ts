// The row of the marker table for `@allow`. It changes no schema, so only allow-tags.ts reads it.
import { row } from "../definition.js";
import { about, text } from "../value-syntax.js";

export const ALLOW_MARKERS = {
  allow: row({
    value: about("code", text("CODE [reason]", "prose")),
    on: ["kind", "type", "field"],
    repeats: true,
    isOrdinary: () => true,
    help: "[Silences that diagnostic](accepting.md) on this declaration, or on the RBAC or webhook marker beside it.",
  }),
};
