// The name by which an API reference calls a type.
import { findMarker } from "../../markers/marker.js";
import type { DeclaredType } from "../../model/api.js";
import { isTypeDeclaration, nameOf } from "../compiler.js";
import type { ParseRun } from "../run.js";
import type { TypeShape } from "../shapes/shape.js";
import { isHelperLibrary, isPackageHelper } from "../sources/helper-packages.js";

/**
 * The innermost declaration names the type, since an alias of it is the same type. A non-generic alias such as
 * `type SecretRef = Ref<"Secret">` is preferred to a generic declaration.
 */
export function declaredTypeOf(run: ParseRun, { markerSources }: TypeShape): DeclaredType | undefined {
  const naming = markerSources.filter(
    ({ role, declaration }) =>
      (role === "defines" || role === "names") &&
      isTypeDeclaration(declaration) &&
      !isHelperLibrary(declaration) &&
      !isPackageHelper(declaration),
  );
  const markerSource = naming.find(({ args }) => args.length === 0) ?? naming[0];
  if (!markerSource) return undefined;
  const { description, markers, deprecated } = run.notes.peek(markerSource.declaration).notes;
  return {
    name: nameOf(markerSource.declaration),
    description: findMarker(markers, "description")?.value ?? description?.value,
    deprecated,
  };
}
