"""`report`: how a class did, from the progress files that its students exported."""
