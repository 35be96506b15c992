// Tells the server this browser's time zone, so that it can write dates in it.

const cookie = `spelljam_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
const wasKnown = document.cookie.split("; ").includes(cookie);
document.cookie = `${cookie}; path=/; max-age=31536000; samesite=lax`;

// This first page was written before the server knew.
for (const time of wasKnown ? [] : document.querySelectorAll("time.day")) {
  time.textContent = new Date(time.dateTime).toLocaleDateString("en-GB", { dateStyle: "long" });
}
