import type { Crd } from "../../schema/crd.js";

/** A resource that a role or a webhook may name. */
export interface KnownResource {
  /** The core group's name is empty. */
  readonly group: string;
  readonly plural: string;
  /** Its singular, short and full names, which kubectl takes but a role or a webhook does not. */
  readonly otherNames: readonly string[];
  readonly subresources: readonly string[];
  /** Set for one of the project's own kinds, of which all is known. */
  readonly crd?: Crd;
}

export function resourceOf(crd: Crd): KnownResource {
  const { group, names, versions } = crd.spec;
  const { plural, kind, singular = kind.toLowerCase(), shortNames = [] } = names;
  const subresources = (["scale", "status"] as const).filter((name) =>
    versions.some((each) => each.subresources?.[name]),
  );
  return {
    group,
    plural,
    otherNames: [singular, kind.toLowerCase(), ...shortNames, `${plural}.${group}`],
    subresources,
    crd,
  };
}
