export function Things(element, store, { h, render, useSlice }) {
  const button = (label, action) =>
    h("button", { class: "ui-button", onClick: () => store.dispatch(action) }, label);

  function List() {
    return [
      useSlice("things").map((thing) => button(`Drop ${thing}`, { type: "drop", value: thing })),
      button("Close", { type: "set", slice: "open", value: false }),
    ];
  }

  render(h(List), element);
}
