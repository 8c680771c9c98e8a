void main()
{
	char now = "camera " + openborvariant("xpos") + " " + openborvariant("ypos");
	if (now != getglobalvar("shown"))
	{
		setglobalvar("shown", now);
		log(now + "\n");
	}
}
