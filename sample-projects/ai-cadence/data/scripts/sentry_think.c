// Adaptive cadence: think often while somebody is near, and seldom otherwise.
void main()
{
    void self = getlocalvar("self");
    void target = findtarget(self);
    int interval = 40;

    if (target)
    {
        float gap = getentityproperty(target, "x") - getentityproperty(self, "x");
        if (gap > -70 && gap < 70)
        {
            interval = 8;
        }
    }
    setlocalvar("interval", interval);
    changeentityproperty(self, "nextthink", openborvariant("elapsed_time") + interval);
}
