import { renderPage } from "../../src/emit/markdown/page.js";

/** The API reference of CRDs that have no sources. */
export const pageOf = (crds) => renderPage(crds.map((crd) => ({ crd })));
