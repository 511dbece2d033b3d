// Requests to api.rs, and the notice that shows what went wrong with one.
"use strict";

const byId = (id) => document.getElementById(id);

async function ask(call, fields = {}, signal = null) {
  const body = JSON.stringify({ [call]: fields });
  const response = await fetch("api", { method: "POST", body, signal }).catch(() => {
    throw new Error("mazebench has stopped; run `mazebench play` again, and open the new address");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function showNotice(...content) {
  const close = button("", icon("close"), "Close", hideNotice);
  byId("notice").replaceChildren(element("p", {}, ...content), close);
  byId("notice").hidden = false;
}

function hideNotice() {
  byId("notice").hidden = true;
}

// An event listener that runs `action`, and shows its error if it has one.
function reporting(action) {
  return async (event) => {
    if (event?.type === "submit") event.preventDefault();
    hideNotice();
    try {
      await action(event);
    } catch (error) {
      showNotice(`${error.message}.`);
    }
  };
}
