"""The loop that joins the parts, and the workers that keep slow ones out of its way."""
