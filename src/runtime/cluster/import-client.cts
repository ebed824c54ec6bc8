// The CLI's bundle can only `require`, with which Node 20 cannot load an ES module under Yarn's Plug'n'Play. So the
// build leaves this file out of the bundle, and its `import` stays one.
export = { importClient: () => import("@kubernetes/client-node") };
