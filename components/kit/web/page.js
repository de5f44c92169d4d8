// What every page needs of the browser.
const REMOVING = "[class*=st-key-remove], [class*=st-key-delete]";

export default component(({ data, parentElement, signal, send }) => {
  const always = { signal, capture: true, passive: true };
  document.documentElement.lang = data.language;
  if (data.firstAddress) replaceQuery(data.firstAddress);

  // The picture needs no server, so a lost connection gets one line, which `page.css` shows meanwhile.
  const line = parentElement.querySelector(".m-offline") ?? parentElement.appendChild(document.createElement("p"));
  Object.assign(line, { className: "m-offline", role: "status", textContent: data.offline });
  closeOfflineDialogs(signal);
  onReconnection(signal, () => send(Date.now())); // Any message brings the server all that it has missed.

  holdLinksAfterEdits(signal);

  // The second click of a double click on Remove would land on the button of whatever took the removed thing's place.
  document.addEventListener("click", event => event.detail > 1 && event.target.closest(REMOVING) && event.stopPropagation(), always);
});
