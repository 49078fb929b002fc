"""The picture that a chat shows for a link: a shared result, a challenge, a club's invitation or a tournament."""
