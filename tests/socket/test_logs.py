import logging

from okeybot.hosting.logs import Redactor


def test_tokens_are_cut_from_messages_and_an_error_s_own_text_is_left_out():
    error = OSError("url='http://host/api/v10/interactions/12/aW50ZXJh/callback'")
    line = (
        "PATCH /webhooks/34/c2VjcmV0/messages/@original with Bot abc.def, "
        "after /interactions/56/b3RoZXI/callback"
    )
    record = logging.makeLogRecord({"msg": line, "exc_info": (OSError, error, None)})
    text = Redactor("abc.def").format(record)
    assert "PATCH /webhooks/34/<token>/messages/@original with Bot <token>" in text
    assert "/interactions/56/<token>/callback" in text
    assert "OSError" in text and "aW50ZXJh" not in text
