paths: [api]
out: config/crd/bases
runs: 10
strict: true
allow: [version-loses-data]
