// What this tab has half done, kept through a reload.

const key = (name) => `${name} ${location.pathname}${location.search}`;

export const kept = (name) => JSON.parse(sessionStorage.getItem(key(name)));
export const keep = (name, value) => sessionStorage.setItem(key(name), JSON.stringify(value));
