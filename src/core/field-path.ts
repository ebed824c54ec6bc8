// Paths as messages show them: spec.ports[*].name, spec.limits[*], spec["example.com/owner"].

export function propertyPath(parent: string, name: string): string {
  if (!/^[\w$-]+$/.test(name)) return `${parent}[${JSON.stringify(name)}]`;
  return parent === "" ? name : `${parent}.${name}`;
}

/** Each item of a list, or each value of a map. */
export function elementPath(parent: string): string {
  return `${parent}[*]`;
}
