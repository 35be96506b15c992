// How the room's fragments go into the page without undoing what its reader has done.

htmx.registerExtension("room-swaps", {
  // A frame can repeat what a refresh has already brought.
  htmx_before_swap(_, { tasks }) {
    for (const { fragment, swapSpec } of tasks) {
      if (swapSpec.style !== "beforeend") continue;
      const added = swapSpec.strip ? fragment.firstElementChild : fragment;
      for (const { id } of added.children) if (id) document.getElementById(id)?.remove();
    }
  },

  // Whether these are open is up to the reader.
  htmx_before_morph_attr: (element, { attrName }) => attrName !== "open" || !element.matches("details, dialog"),
});
