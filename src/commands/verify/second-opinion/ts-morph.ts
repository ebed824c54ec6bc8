// Loads ts-morph with `require`, so that it shares the compiler that this process has already loaded.
import type * as TsMorph from "ts-morph";
import { requireNow } from "../../../core/installation.js";

export const { InMemoryFileSystemHost, Node, Project, ts } = requireNow("ts-morph") as typeof TsMorph;
