// The drop zone sends a file as soon as it has one. A long list can be filtered by name.

function watchDropZone(zone) {
  const input = zone.elements.file;
  const status = zone.querySelector("[role=status]");
  const invitation = status.textContent;

  function send() {
    const [file, ...others] = input.files;
    const most = Number(zone.dataset.most);
    if (!file) return;
    if (others.length) return refuse("Drop one file at a time.");
    if (file.size > most) return refuse(`That file is over the limit of ${most / 2 ** 20} MB.`);
    status.textContent = `Reading ${file.name}…`;
    zone.submit();
  }

  function refuse(reason) {
    Object.assign(document.getElementById("fault"), { textContent: reason, hidden: false });
    zone.reset();
  }

  input.addEventListener("change", send);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("is-over");
  });
  addEventListener("dragleave", () => zone.classList.remove("is-over"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("is-over");
    input.files = event.dataTransfer.files;
    send();
  });
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    status.textContent = invitation;
    zone.reset();
  });
}

function watchList(list) {
  const ticked = document.getElementById("ticked");
  const count = () => (ticked.textContent = `(${list.querySelectorAll(":checked").length})`);
  if (!ticked) return;
  list.addEventListener("change", count);
  count();

  const filter = document.getElementById("filter");
  filter?.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  filter?.addEventListener("input", () => {
    const wanted = filter.value.trim().toLowerCase();
    for (const row of list.children) row.hidden = !row.dataset.name.includes(wanted);
  });
}

document.querySelectorAll(".drop-zone").forEach(watchDropZone);
document.querySelectorAll(".finds").forEach(watchList);
