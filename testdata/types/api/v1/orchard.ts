import type * as k8s from "crdgen";

/**
 * Variety is a registered name.
 * @maxLength 40
 */
type Variety = string;

enum Soil {
  Loam = "loam",
  Clay = "clay",
}

interface Span<T> {
  from?: T;
  /** Inclusive. */
  to: T;
}

interface Tree {
  /** @minLength 2 */
  variety: Variety;
  soil: Soil;
  /** @maxDepth 2 */
  grafts?: Tree[];
}

/** @listKind Orchards */
export interface Orchard extends k8s.Resource<"fruit.example.com/v1", "Orchard"> {
  spec: {
    scalars?: {
      rows: k8s.Integer;
      planted: k8s.Time;
      rest: k8s.Duration;
      photo: k8s.Bytes;
      water: k8s.Quantity;
      gate: string | number;
      notes: unknown;
      sensors: Record<string, k8s.Json>;
      /** @allow pruned-empty */
      empty: {};
    };
    references?: {
      metadata?: k8s.ObjectMeta;
      selector?: k8s.LabelSelector;
      owner?: k8s.ObjectReference;
      secret?: k8s.LocalObjectReference;
      source?: k8s.TypedLocalObjectReference;
    };
    season: "Spring" | "Autumn" | null;
    sortBy?: keyof Tree;
    corner?: [number, number];
    varieties?: Partial<Span<Variety>>;
    sample?: Pick<Tree, "variety" | "soil">;
    trees?: Tree[];
    404?: "on" | "off";
  };
  /** @noDescriptions */
  conditions?: k8s.Condition[];
}
