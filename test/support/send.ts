import { readFileSync } from "node:fs";
import { request } from "node:https";

/** One HTTPS request as the administrator. `body` is text. Gives `{ status, text }`. */
export function send({ url, token, caFile }, method, path, body, contentType = "application/json") {
  return new Promise((resolve, reject) => {
    const headers = { authorization: `Bearer ${token}`, "content-type": contentType };
    request(url + path, { method, headers, ca: readFileSync(caFile) }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, text });
    })
      .on("error", reject)
      .end(body);
  });
}
