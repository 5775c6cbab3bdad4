export const element = <T extends HTMLElement = HTMLInputElement>(id: string): T => document.getElementById(id) as T;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
