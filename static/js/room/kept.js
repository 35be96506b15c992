// What this tab has half done, kept through a reload.

const key = (name, room) => `${name} ${room}${location.search}`;

export const kept = (name) => JSON.parse(sessionStorage.getItem(key(name, location.pathname)));
export const keep = (name, value, room = location.pathname) => sessionStorage.setItem(key(name, room), JSON.stringify(value));
