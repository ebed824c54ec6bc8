import { expect, test } from "vitest";
import { ask, base64, certificate, connectWith, tlsServer } from "../../support/connection.js";
import { project } from "../../support/project.js";

async function chain(names = "IP:127.0.0.1") {
  const root = await certificate("root");
  const intermediate = await certificate("intermediate", { issuer: root });
  const leaf = await certificate("leaf", { issuer: intermediate, names });
  const { cluster } = await tlsServer({ key: leaf.key, cert: leaf.cert + intermediate.cert });
  const trusting = ({ cert }, more) => connectWith({ ...cluster, "certificate-authority-data": base64(cert), ...more });
  return { root, intermediate, leaf, trusting };
}

test.each(["root", "intermediate", "leaf"])("the certificate authority may be the server's %s", async (which) => {
  const { trusting, ...certificates } = await chain();
  expect(await ask(trusting(certificates[which]))).toEqual({});
});

test("another certificate of the same issuer, or of the same subject, is no authority", async () => {
  const { root, intermediate, trusting } = await chain();
  for (const other of [
    await certificate("intermediate", { issuer: root }),
    await certificate("leaf", { issuer: intermediate, names: "IP:127.0.0.1" }),
  ])
    await expect(ask(trusting(other))).rejects.toMatchObject({ code: "untrusted" });
});

test("a pinned certificate must still have the server's name", async () => {
  const { leaf, trusting } = await chain("DNS:api.invalid");
  await expect(ask(trusting(leaf))).rejects.toMatchObject({ code: "untrusted" });
  expect(await ask(trusting(leaf, { "tls-server-name": "api.invalid" }))).toEqual({});
});

test("a client certificate is read from the kubeconfig or from files, and its absence is reported", async () => {
  const issuer = await certificate("clients");
  const { cert, key } = await certificate("alice", { issuer, names: "DNS:alice.invalid" });
  const { cluster } = await tlsServer({ ca: issuer.cert, requestCert: true });
  const inline = { "client-certificate-data": base64(cert), "client-key-data": base64(key) };
  expect(await ask(connectWith(cluster, inline))).toEqual({ name: "alice" });
  const folder = project({ cert, key });
  const files = { "client-certificate": `${folder}/cert`, "client-key": `${folder}/key` };
  expect(await ask(connectWith(cluster, files))).toEqual({ name: "alice" });

  await expect(ask(connectWith(cluster))).rejects.toMatchObject({ code: "unauthorized" });
  const mismatched = { ...inline, "client-key-data": base64(issuer.key) };
  await expect(ask(connectWith(cluster, mismatched))).rejects.toMatchObject({ code: "bad-kubeconfig" });
});
