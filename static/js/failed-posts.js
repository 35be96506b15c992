// When a form's POST fails, htmx would put the error page in its place, and lose what was typed.
// The form stays instead, under a notice, and can be sent again.

const NO_ANSWER = "The server didn’t answer. What you typed is still here, so try again.";

const holderOf = (source) => source.closest(".dialog-body") ?? source.closest("form");
const noticeIn = (holder) => holder?.querySelector(":scope > .failed-post");

function reason({ response, text }) {
  if (response.headers.get("Content-Type")?.startsWith("text/plain")) return text;
  const problem = new DOMParser().parseFromString(text, "text/html").querySelector(".gate");
  return problem ? `${problem.querySelector("h1").textContent}. ${problem.querySelector(".lede").textContent}` : NO_ANSWER;
}

function show(holder, text) {
  const earlier = noticeIn(holder);
  const notice = earlier ?? Object.assign(document.createElement("p"), { className: "notice is-error failed-post", role: "alert" });
  notice.textContent = text;
  if (earlier) return;
  holder?.prepend(notice);
  notice.scrollIntoView({ block: "nearest" });
}

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.request.method !== "POST") return;
  const holder = holderOf(ctx.sourceElement);
  if (ctx.response.status < 400) return noticeIn(holder)?.remove();
  event.preventDefault();
  show(holder, reason(ctx));
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (ctx?.request?.method === "POST" && !ctx.response) show(holderOf(ctx.sourceElement), NO_ANSWER);
});
