// A spot on the page for the picture's headline or its chat, when Streamlit's widgets stand between the parts.
export default component(({ data, parentElement }) => {
  const { slots, picture } = pageState(data.key, () => ({ slots: {} }));
  slots[data.part] = parentElement;
  const part = picture?.options.apart && picture[data.part === "chat" ? "chatPart" : "headline"];
  if (part && part.parentElement !== parentElement) parentElement.append(part);
});
