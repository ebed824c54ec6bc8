import { compareText } from "../core/order.js";

const KUBERNETES_VERSION = /^v(\d+)(?:(alpha|beta)(\d+))?$/;

export function isKubernetesVersion(name: string): boolean {
  return KUBERNETES_VERSION.test(name);
}

function rank(name: string): [stability: number, major: number, minor: number] {
  const [matched, major = 0, stage, minor = 0] = KUBERNETES_VERSION.exec(name) ?? [];
  const stability = matched === undefined ? 0 : stage === "alpha" ? 1 : stage === "beta" ? 2 : 3;
  return [stability, Number(major), Number(minor)];
}

/** Kubernetes' priority, highest first: v2, v1, v1beta2, v1beta1, v1alpha1, then other names in order. */
export function compareVersionPriority(a: string, b: string): number {
  const [first, second] = [rank(a), rank(b)];
  return second[0] - first[0] || second[1] - first[1] || second[2] - first[2] || compareText(a, b);
}

/** Whether `a` comes after `b` in an API's life: v1alpha1, v1beta1, v1, v2alpha1, v2. */
export function isLaterVersion(a: string, b: string): boolean {
  const [first, second] = [rank(a), rank(b)];
  return (first[1] - second[1] || first[0] - second[0] || first[2] - second[2]) > 0;
}
