export const DEFAULT_SOURCE_FOLDER = "api";
export const DEFAULT_PATHS = [DEFAULT_SOURCE_FOLDER];
export const DEFAULT_OUT = "config/crd/bases";
