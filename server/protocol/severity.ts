/** From the mildest. Apart from the schemas that use it, so that the server need not build those. */
export const SEVERITIES = ["hint", "info", "warning", "error"] as const;
