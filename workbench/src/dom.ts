// Builds elements. Text is only ever set as text, so users' words cannot become markup.

type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => void)>;

/** A function under a name such as "onclick" is a listener. An attribute that is false or undefined is left out. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    attributes: Attributes = {},
    ...children: Child[]
): HTMLElementTagNameMap[Tag] {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function") made.addEventListener(name.slice(2), value as EventListener);
        else if (value === true) made.setAttribute(name, "");
        else if (value !== false && value !== undefined) made.setAttribute(name, String(value));
    }
    made.append(...children.filter((child): child is Node | string => Boolean(child)));
    return made;
}

/** Whether the key went to a field that takes text, and so is no shortcut. */
export function isTyping(event: KeyboardEvent): boolean {
    const target = event.target;
    if (target instanceof HTMLInputElement) return !["range", "checkbox", "radio", "button"].includes(target.type);
    return target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement;
}
