// The requests for one object, and what their failures mean.
import { isJsonObject, type JsonObject } from "../../core/json.js";
import { withoutSecretsOf } from "../../runtime/cluster/hide-secrets.js";
import { type Cluster, ClusterError, type ClusterRequest } from "../../runtime/index.js";
import type { Crd } from "../../schema/crd.js";
import { type LiveObject, type ObjectName, pathOf } from "../apply/list-objects.js";
import { versionsWithPasswords, withoutServerWords } from "../apply/passwords.js";

export type WholeObject = LiveObject & JsonObject;

/** An admission policy may answer 403 too, but only RBAC says it in these words. */
export function lacksRight({ code, message }: ClusterError): boolean {
  return code === "forbidden" && / cannot (get|patch) resource /.test(message);
}

/** Validation or admission turned the write down. An admission webhook may give any status. */
export function isDenial(error: ClusterError): boolean {
  if (/admission webhook .* denied the request|failed calling webhook/.test(error.message)) return true;
  return error.code === "rejected" || (error.code === "forbidden" && !lacksRight(error));
}

export class ObjectRequests {
  constructor(
    private readonly cluster: Cluster,
    private readonly crd: Crd,
    private readonly object: ObjectName,
  ) {}

  /** A gateway answers 404 too, and so does the server for a version that has gone or a namespace that has. */
  saysDeleted({ missing }: ClusterError): boolean {
    const { group, names } = this.crd.spec;
    return missing?.name === this.object.name && missing.kind === names.plural && missing.group === group;
  }

  read(version: string): Promise<WholeObject> {
    return this.send({ method: "GET", path: pathOf(this.crd, version, this.object) });
  }

  /**
   * A merge patch. If an empty one is denied, it is sent to `/status`, which stores the whole object too, and which
   * rules about the spec seldom cover.
   */
  async patch(version: string, body: object | undefined, dryRun: boolean): Promise<WholeObject> {
    const sendTo = (subresource?: string): Promise<WholeObject> =>
      this.send({
        method: "PATCH",
        path: pathOf(this.crd, version, { ...this.object, subresource }),
        query: { dryRun: dryRun ? "All" : undefined },
        contentType: "application/merge-patch+json",
        body: body ?? {},
      });
    try {
      return await sendTo();
    } catch (denial) {
      const hasStatus = this.crd.spec.versions.find(({ name }) => name === version)?.subresources?.status;
      if (body || !hasStatus || !(denial instanceof ClusterError) || !isDenial(denial)) throw denial;
      return sendTo("status").catch((error: unknown) => {
        if (!(error instanceof ClusterError)) throw error;
        if (!lacksRight(error)) throw isDenial(error) ? denial : error;
        const message = `${denial.message} With the right to patch its status, it could be tried that way.`;
        throw new ClusterError(denial.code, message, denial);
      });
    }
  }

  /** The message of an error about this object, without its passwords. */
  async quote(error: ClusterError): Promise<string> {
    const { message: withheld } = withoutServerWords(this.crd, error);
    if (!isDenial(error)) return withheld;
    try {
      let hidden = error;
      for (const { name, schema } of versionsWithPasswords(this.crd).filter(({ served }) => served))
        hidden = withoutSecretsOf(hidden, [await this.read(name)], schema.openAPIV3Schema);
      return hidden.message;
    } catch (failure) {
      if (failure instanceof ClusterError) return withheld;
      throw failure;
    }
  }

  private async send(request: ClusterRequest): Promise<WholeObject> {
    const { body } = await this.cluster.request(request);
    if (isJsonObject(body) && isJsonObject(body.metadata) && body.metadata.name === this.object.name)
      return body as WholeObject;
    throw new ClusterError(
      "unreachable",
      `${this.cluster.server} did not answer with an object, as an API server would.`,
    );
  }
}
