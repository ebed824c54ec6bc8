// Hands the schemas of a run of `verify` to the second opinion.
import { openHost } from "../../../host/open-host.js";
import { DEFAULT_PATHS } from "../../../project/options.js";
import { type FirstRun, identityOf } from "../first-run.js";
import type { Job } from "../generator.js";
import { type SecondOpinion, secondOpinion } from "./second-opinion.js";

export function secondOpinionOn({ options }: Job, { compiled, acceptance, versions }: FirstRun): SecondOpinion {
  const schemas = new Map(versions.map(({ identity, schema }) => [identity, schema]));
  const kinds = compiled.flatMap(({ resolved: { group, kind, versions: declared } }) =>
    declared.flatMap((version) => {
      const schema = schemas.get(identityOf(group.value, version.name.value, kind.value));
      return schema ? [{ kind: kind.value, version, schema }] : [];
    }),
  );
  const opinion = secondOpinion(openHost(options), options.paths ?? DEFAULT_PATHS, kinds);
  return { ...opinion, diagnostics: acceptance.apply(opinion.diagnostics) };
}
