/** Where the site is served, with a slash at the end. The build fills in its base path. */
export const PLAYGROUND_PATH = `${process.env.BASE_PATH ?? ""}/`;
export const LEARN_PATH = `${PLAYGROUND_PATH}learn/`;

export const lessonPath = (slug: string): string => `${LEARN_PATH}${slug}/`;
