"""If one of these fails, ipywidgets has changed a private name: mend `widget/internals.py`."""

import ipywidgets

from courtyard_widget.widget import internals


def test_an_output_that_is_capturing_is_found():
    output = ipywidgets.Output()
    assert output not in internals.capturing_outputs()
    output.msg_id = "a request"
    assert output in internals.capturing_outputs()
    output.close()


def test_a_closed_widget_opens_again_as_a_new_model():
    label = ipywidgets.Label()
    first = label.model_id
    label.close()
    internals.forget_closing(label)
    label.open()
    assert label.model_id != first
    if ipywidgets.__version__ >= "8":  # closing takes this method away, which 7 never had
        assert label.model_id in str(label._repr_mimebundle_())
    label.close()
