// A lesson has one session, which is stored like any other. It is not listed, and the playground never reopens it.

const PREFIX = "lesson:";

export const lessonSessionId = (slug: string): string => PREFIX + slug;
export const isLessonSession = (id: string): boolean => id.startsWith(PREFIX);
