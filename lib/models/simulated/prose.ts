export const quoted = (text: string): string => `“${text}”`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const withFullStop = (text: string): string => (/[.!?…]$/.test(text) ? text : `${text}.`);
