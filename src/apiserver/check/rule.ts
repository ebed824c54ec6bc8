// Upstream: none
import type { Reporter } from "../../core/finding.js";
import type { Release } from "../../core/release.js";
import type { DecodedCrd, DecodedVersion } from "../../schema/decode/decode-crd.js";
import type { SchemaCursor } from "../../schema/walk.js";
import type { Vocabulary } from "./vocabulary.js";

/** Checks one thing about `subject`. The paths that it reports start there. */
export type Rule<Subject> = (subject: Subject, report: Reporter, vocabulary: Vocabulary, release: Release) => void;

export type SpecRule = Rule<DecodedCrd["spec"]>;
export type VersionRule = Rule<DecodedVersion>;
export type SchemaRule = Rule<SchemaCursor>;
