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

export function isDnsLabel(name: string): boolean {
  return name.length <= 63 && !name.includes(".") && isDnsSubdomain(name);
}

export function isLabelValue(value: string): boolean {
  return value.length <= 63 && /^(?:[a-z\d](?:[\w.-]*[a-z\d])?)?$/i.test(value);
}

/** The key of a label, or a finalizer. */
export function isQualifiedName(key: string): boolean {
  const slash = key.indexOf("/");
  const name = key.slice(slash + 1);
  return name !== "" && isLabelValue(name) && (slash < 0 || isDnsSubdomain(key.slice(0, slash)));
}

/** An annotation's key is a qualified name in any case. */
export function isAnnotationKey(key: string): boolean {
  return isQualifiedName(key.toLowerCase());
}

const LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";

/** `NAMESPACE/NAME`. */
export const NAMESPACED_NAME = new RegExp(`^(?=[^/]{1,63}/.{1,253}$)${LABEL}/${LABEL}(\\.${LABEL})*$`);
