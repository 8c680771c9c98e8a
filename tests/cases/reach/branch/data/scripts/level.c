void main()
{
	int seen = getglobalvar("seen");
	if (!seen) seen = 0;
	setglobalvar("seen", seen + 1);
	log("level " + openborvariant("current_level") + " after " + seen + "\n");
}
