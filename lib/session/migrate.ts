type Document = Record<string, unknown>;

/** By the version that each one reads. */
const MIGRATIONS = new Map<unknown, (document: Document) => Document>([
  // Version 2 only adds fields and variants.
  [1, (document) => ({ ...document, version: 2 })],
]);

/** Brings a document of a released version up to the present one. It is validated afterwards. */
export function migrated(document: Document): Document {
  const migrate = MIGRATIONS.get(document.version);
  return migrate ? migrated(migrate(document)) : document;
}
