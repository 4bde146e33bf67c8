// Shows HTML that the server has escaped, and opens a student without reloading the page.
export default function ({ data, parentElement, setTriggerValue }) {
  const box = parentElement.querySelector(".trail-linked");
  box.innerHTML = data.html;
  box.onclick = (event) => {
    const link = event.target.closest("a[data-student]");
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      setTriggerValue("student", link.dataset.student);
    }
  };
}
