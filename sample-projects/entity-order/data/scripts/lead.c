// The leader flies to and fro, and posts where it is. Now and then it lights a flare.
void main()
{
    void self = getlocalvar("self");
    int now = openborvariant("elapsed_time");
    float x = getentityproperty(self, "x");

    if (now % 300 < 150)
    {
        changeentityproperty(self, "velocity", 1, 0);
    }
    else
    {
        changeentityproperty(self, "velocity", -1, 0);
    }
    setglobalvar("posted_x", x);
    setglobalvar("posted_at", now);

    if (now % 130 == 0)
    {
        clearspawnentry();
        setspawnentry("name", "flare");
        setspawnentry("coords", x, 176, 0);
        spawn();
    }
}
