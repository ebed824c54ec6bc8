// Upstream: none
import { BUILT_IN_KINDS, isSettingsGroup } from "./built-in-groups.js";

/** Whether a CRD may serve this group or `apiVersion`. No CRD is in a group without a dot. */
export function isCustomGroup(apiVersion: string): boolean {
  const [group = ""] = apiVersion.split("/");
  return group.includes(".") && !BUILT_IN_KINDS.has(group) && !isSettingsGroup(group);
}
