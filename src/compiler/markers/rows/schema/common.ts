import type { Placement } from "../../definition.js";

export const VALIDATION = "kubebuilder:validation:";
export const on: readonly Placement[] = ["type", "field"];
export const NUMBERS = ["integer", "number"] as const;
