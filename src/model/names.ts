// Kubernetes' rules for names. Groups and plurals become file names, so these also keep a path out of one.

export function isDns1035Label(name: string): boolean {
  return name.length <= 63 && /^[a-z]([-a-z0-9]*[a-z0-9])?$/.test(name);
}

export function isDnsSubdomain(name: string): boolean {
  return name.length <= 253 && name.split(".").every((label) => /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/.test(label));
}

export function isGroupName(name: string): boolean {
  return name.includes(".") && isDnsSubdomain(name);
}

export function isKindName(name: string): boolean {
  return isDns1035Label(name.toLowerCase());
}
