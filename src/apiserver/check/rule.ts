import type { DecodedCrd, DecodedVersion } from "../../schema/decode/decode-crd.js";
import type { Flag } from "../../core/finding.js";
import type { Site } from "../../schema/walk.js";
import type { Terms } from "./terms.js";

/** Judges one thing about `subject`. The paths that it flags start there. */
export type Rule<Subject> = (subject: Subject, flag: Flag, terms: Terms) => void;

export type SpecRule = Rule<DecodedCrd["spec"]>;
export type VersionRule = Rule<DecodedVersion>;
export type SchemaRule = Rule<Site>;
